audio_guide = true
night_tours = false
