resource "vault_mount" "this" {
  path    = "payroll"
  type    = "kv"
  options = { version = "2" }
}

resource "vault_kv_secret_v2" "bank" {
  for_each = { live = var.key, test = "pay-Clover-Snipe-0001" }

  mount     = vault_mount.this.path
  name      = "bank/${each.key}"
  data_json = jsonencode({ key = each.value })
}

resource "consul_keys" "rotation" {
  dynamic "key" {
    for_each = vault_kv_secret_v2.bank

    content {
      path  = "payroll/rotated/${key.key}"
      value = "${var.owner} ${key.value.metadata["created_time"]}"
    }
  }
}
