"""Monte Carlo tree search with RAVE, for wide trees and for games without an evaluation."""
