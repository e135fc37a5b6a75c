"""Alembic's entry point. `bot.store.migrate` passes in a connection whose transaction has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
