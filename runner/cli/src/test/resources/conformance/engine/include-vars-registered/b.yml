paths: ["{{ root }}/b"]
