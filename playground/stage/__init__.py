"""The one component: a vocabulary for describing a live page, and the browser code that shows it."""
