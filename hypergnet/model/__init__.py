"""The network: sentence encoders, the theorem predictor, and its checkpoint files."""
