variable "pump" {}

resource "null_resource" "valve" {
  triggers = { pump = var.pump }
}

output "valve" {
  value = null_resource.valve.id
}
