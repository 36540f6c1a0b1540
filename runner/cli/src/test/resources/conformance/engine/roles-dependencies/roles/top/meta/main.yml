galaxy_info: {author: nobody}
dependencies:
  - base
  - {role: base, who: dependency}
