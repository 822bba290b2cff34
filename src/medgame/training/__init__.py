"""Examples for a model to learn from, LoRA fine-tuning, and its measure. Private."""
