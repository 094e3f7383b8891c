//! Pairing and forecasting a Swiss event.
