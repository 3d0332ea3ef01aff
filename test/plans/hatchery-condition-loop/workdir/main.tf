resource "terraform_data" "tank" {
  lifecycle {
    precondition {
      condition     = terraform_data.filter.output != "off"
      error_message = "The filter is off."
    }
  }
}

resource "terraform_data" "pump" {
  lifecycle {
    replace_triggered_by = [terraform_data.tank]
  }
}

resource "terraform_data" "filter" {
  input      = "on"
  depends_on = [terraform_data.pump]
}
