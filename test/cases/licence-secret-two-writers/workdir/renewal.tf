resource "vault_generic_secret" "renewal" {
  path      = "vendors/licence"
  data_json = jsonencode({ key = "lic-Otter-Sedge-1127" })
}
