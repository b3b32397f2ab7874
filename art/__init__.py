"""Makes the models and the sounds in assets/. Run it with scripts/art."""
