"""What to show for each record. Pure, and free of markdown: `delivery` escapes and lays out every span."""
