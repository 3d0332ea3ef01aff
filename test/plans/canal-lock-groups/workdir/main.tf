resource "aws_security_group" "gates" {
  name = "gates"

  dynamic "egress" {
    for_each = [502, 503]
    content {
      from_port       = egress.value
      to_port         = egress.value
      protocol        = "tcp"
      security_groups = [aws_security_group.pumps.id]
    }
  }
}

resource "aws_security_group" "pumps" {
  name = "pumps"

  ingress {
    from_port       = 502
    to_port         = 503
    protocol        = "tcp"
    security_groups = [aws_security_group.gates.id]
  }

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["10.0.0.0/16"]
  }
}
