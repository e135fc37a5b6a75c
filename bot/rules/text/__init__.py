"""What every grammar reads with: names, words, keywords, remarks, times and links."""
