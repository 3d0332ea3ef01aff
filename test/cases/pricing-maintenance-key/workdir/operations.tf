resource "consul_keys" "windows" {
  key {
    path   = "apps/pricing/maintenance"
    value  = "sunday"
    delete = true
  }
}
