"""What each request may hold. openapi.yaml says the same, and the contract tests compare them."""
