variable "seal" {}

resource "null_resource" "stamp" {
  triggers = { seal = var.seal }
}

resource "random_string" "book" {
  for_each = { births = true, deaths = true, visitors = false }
  length   = 8
  keepers  = { stamp = each.value ? null_resource.stamp.id : "none" }

  lifecycle {
    prevent_destroy = true
  }
}
