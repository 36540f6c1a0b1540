paths: ["{{ root }}/a", !unsafe "{{ root }}"]
unused: "{{ missing }}"
