variable "logins" {}

output "logins" {
  value     = merge(var.logins, { guest = "none" })
  sensitive = true
}
