"""What follows a Check: damage, healing, conditions and a cost."""
