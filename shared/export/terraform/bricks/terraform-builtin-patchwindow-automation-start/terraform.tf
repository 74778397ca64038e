terraform {
  required_version = ">= 1.5.0" # For plantimestamp
}
