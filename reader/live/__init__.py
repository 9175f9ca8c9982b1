"""Reading from a camera or a video: aiming, and voting across frames."""
