"""Cloud layers from elastic lidar profiles, found without an operator."""
