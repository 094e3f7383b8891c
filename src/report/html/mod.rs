//! Self-contained pages and charts.
