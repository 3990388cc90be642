"""Creates tables for people: challenges, seeks and rematches."""
