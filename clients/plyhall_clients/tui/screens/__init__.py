"""The screens and dialogs. A screen asks for another by posting `OpenTable` or `GoBack`."""
