variable "doors" {
  type = map(object({ code = string, label = string }))
}

resource "null_resource" "badge" {
  for_each = {
    for name, door in var.doors : name => door
    if door.code != "open"
  }
  triggers = each.value
}
