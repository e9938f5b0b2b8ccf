"""Forums on loopback: a real Redmine, and stand-ins for the others."""
