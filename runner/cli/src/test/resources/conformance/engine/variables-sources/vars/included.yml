shade: included
uses: "{{ inner }}"
