"""`hourglass site`: a website on which the lessons run in the browser."""
