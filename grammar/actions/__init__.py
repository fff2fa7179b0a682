"""Reading `/do`: its sentences, and the verbs of each subject."""
