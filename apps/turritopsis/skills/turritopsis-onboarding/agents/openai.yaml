interface:
  display_name: "Turritopsis onboarding"
  short_description: "Map a project, or take over its map"
  default_prompt: "Use $turritopsis-onboarding to map this repository."
