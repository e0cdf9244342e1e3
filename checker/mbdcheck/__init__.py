"""The parts of check.py. build.rs joins them into one file, so no two may define one name."""
