resource "postgresql_role" "intern" {
  name        = "intern"
  login       = true
  valid_until = var.until
}
