"""What leaves the app: links with their QR code, tables, scene files and scripts."""
