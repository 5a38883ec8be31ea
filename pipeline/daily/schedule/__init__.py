"""The schedule gives each date a deal. It is kept in two files: the ledger and the plan."""
