"""What a theme says: its terms, its title, its findings and what to read first."""
