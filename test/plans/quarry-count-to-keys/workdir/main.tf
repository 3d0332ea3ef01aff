variable "pits" {
  default = ["granite", "slate"]
}

resource "random_pet" "pit" {
  for_each = toset(var.pits)
  prefix   = each.key

  lifecycle {
    prevent_destroy = true
  }
}
