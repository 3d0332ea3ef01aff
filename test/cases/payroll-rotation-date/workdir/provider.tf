provider "vault" {
  address = "http://127.0.0.1:8200"
}

provider "consul" {
  address = "127.0.0.1:8500"
}
