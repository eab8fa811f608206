"""An import-linter contract. Its own `forbidden` contract can only name packages one by one."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """All that `packages` import is in one of them, or in the standard library."""

    packages = fields.ListField(fields.StringField())
    exceptions = fields.ListField(fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        inside = set(self.packages).union(*map(graph.find_descendants, self.packages))
        strays = [
            f"{module} imports {imported}"
            for module in sorted(inside)
            for imported in graph.find_modules_directly_imported_by(module) - inside
            if imported not in sys.stdlib_module_names
        ]
        strays = [stray for stray in strays if stray not in self.exceptions]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
