"""Floating-point methods that serve both trees and matrices, and the way back to fractions."""
