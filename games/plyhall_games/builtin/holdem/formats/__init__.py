"""The file formats of hold'em: PHH hand histories."""
