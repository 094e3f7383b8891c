//! The ledger commands.
