"""Several servers as one: faults, takeovers and costs."""
