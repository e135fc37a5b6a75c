"""What every cog stands on: the context, the guard, rate limits, option types and button routing."""
