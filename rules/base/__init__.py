"""What every rule stands on: values, names, limits, refusals and the source of chance."""
