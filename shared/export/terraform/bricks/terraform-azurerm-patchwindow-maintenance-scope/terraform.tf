terraform {
  required_version = ">= 1.5.0" # For check

  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
      version = ">= 4.0.0"
    }
  }
}
