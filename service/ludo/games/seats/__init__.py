"""What a host or an app can do about a seat whose player is lost or unwelcome."""
