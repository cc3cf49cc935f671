"""Pictures of any topic, as SVG and as TikZ."""
