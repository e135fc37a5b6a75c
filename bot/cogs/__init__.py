"""Commands, buttons and forms: options in, one call to `play`, and the audience named."""
