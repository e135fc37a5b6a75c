"""What both games' check lines share: whom they are for, their targets, options and saved names."""
