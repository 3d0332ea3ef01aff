resource "vault_mount" "vendors" {
  path = "vendors"
  type = "kv"
}

resource "vault_kv_secret" "licence" {
  path      = "${vault_mount.vendors.path}/licence"
  data_json = jsonencode({ key = "lic-Heron-Tansy-8840" })
}
