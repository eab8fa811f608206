"""Games that are written as classes: checking the class, and finding all of its positions."""
