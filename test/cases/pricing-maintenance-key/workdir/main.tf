resource "consul_key_prefix" "pricing" {
  path_prefix = "apps/pricing/"

  subkeys = {
    currency = "EUR"
  }
}
