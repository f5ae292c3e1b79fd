interface:
  display_name: "Personal assistant"
  short_description: "Map an assistant that acts for one person"
  default_prompt: "Use $turritopsis-personal-ai-assistant to choose the Stages of this project."
