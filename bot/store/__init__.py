"""The only code that knows SQLAlchemy. All but start-up, backups and upkeep go through one `GuildStore`."""
