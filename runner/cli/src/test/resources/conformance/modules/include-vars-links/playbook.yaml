# include_vars with dir: linked files, links to links, a link as the folder, a dangling link, and depth.
- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
    - shell: |
        cd {{ out }}; rm -rf v; mkdir -p v/site v/common/deep v/other; cd v
        echo 'a: 1' > common/a.yaml; echo 'b: 2' > common/deep/b.yaml; echo 'c: 3' > other/c.yaml; echo 'a: 9' > site/z.yaml
        ln -s ../common site/common; ln -s ../other/c.yaml site/linked.yaml; ln -s site top; ln -s top topper
        mkdir broken; echo 'd: 4' > broken/d.yaml; ln -s nowhere broken/gone.yaml
    - include_vars: {dir: "{{ out }}/v/site", name: whole}
      register: r
    - include_vars: {dir: "{{ out }}/v/topper", name: through}
    - include_vars: {dir: "{{ out }}/v/site", name: shallow, depth: 1}
    - include_vars: {dir: "{{ out }}/v/site", name: two, depth: 2}
    - include_vars: {dir: "{{ out }}/v/site", name: matching, files_matching: linked}
    - include_vars: {dir: "{{ out }}/v/broken", name: broken}
    - include_vars: {file: "{{ out }}/v/site/common/../other/c.yaml", name: dotted}
    - copy: {dest: "{{ out }}/v.json", content: "{{ [whole, through, shallow, two, matching, broken | default('none'), dotted | default('none'), r.ansible_included_var_files] | to_json }}"}
