"""What every reader shares: typography, numbers, lengths, files and the running of Lark."""
